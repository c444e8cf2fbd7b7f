<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="480" columns="32">
 <image source="../art/cave.png" width="512" height="240"/>
</tileset>
