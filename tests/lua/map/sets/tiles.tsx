<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="../art/tiles.png" trans="ff00ff" width="64" height="32"/>
 <tile id="0" type="wall">
  <properties><property name="solid" type="bool" value="true"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="solid" type="bool" value="false"/></properties>
 </tile>
 <tile id="4">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="5">
  <objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup>
 </tile>
 <tile id="7">
  <animation><frame tileid="0" duration="100"/><frame tileid="2" duration="200"/></animation>
 </tile>
</tileset>
